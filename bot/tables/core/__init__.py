"""What every other room uses: the clock, the open transaction, events and refusals."""
