"""What is kept on disk: the journal with its backups and recovery, and records and editions as files."""
