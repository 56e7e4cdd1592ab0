"""What only Qwirkle has: score sheets, and positions to analyse."""
