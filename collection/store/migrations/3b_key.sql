-- The family's key now has a file of its own. The old one is not kept: older backups hold it.
DROP TABLE family_key;
