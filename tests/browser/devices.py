"""What the browser passes for."""

HOME_NETWORK_NAME = "ants.test"  # which the browser is told is this machine
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
WHOLE_BROWSERS = ["chromium", "chromium-browser", "google-chrome"]
