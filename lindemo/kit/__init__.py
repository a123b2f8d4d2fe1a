"""What the shipped demos are made from, beside `lindemo.live`."""
