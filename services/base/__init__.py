"""What every service uses: ports, stored records, errors and request checks."""
