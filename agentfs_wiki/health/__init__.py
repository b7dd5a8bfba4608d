"""How healthy a workspace is: three layers of checks, and the maturity level that they add up to."""
