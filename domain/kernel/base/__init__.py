"""What every other folder of the kernel uses: value types, refusals, secrecy marks and words."""
