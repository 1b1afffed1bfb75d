"""xlsx and ods workbooks, as rows."""
