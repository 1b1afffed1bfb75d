-- The animal that a child has chosen to stand for them.
ALTER TABLE owner ADD COLUMN avatar VARCHAR;
