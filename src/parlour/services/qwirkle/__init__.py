"""What a server does for Qwirkle alone: score sheets and advice."""
