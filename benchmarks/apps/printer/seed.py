import json
from pathlib import Path

import yaml
from octoprint.printer.profile import PrinterProfileManager

# Path, minutes to print, and millimetres of filament.
FILES = [
    ("cable_clip.gcode", 14, 620),
    ("phone_stand.gcode", 95, 7340),
    ("plant_pot.gcode", 260, 21850),
    ("drawer_knob.gcode", 38, 1910),
    ("bracket_v1.gcode", 52, 3480),
    ("bracket_v2.gcode", 57, 3760),
    ("whistle.gcode", 25, 1150),
    ("Toys/dinosaur.gcode", 185, 12400),
    ("Toys/spinning_top.gcode", 33, 1700),
    ("Calibration/cube.gcode", 21, 1320),
]
PRESETS = [("PLA", 205, 60), ("PETG", 238, 80), ("ABS", 250, 100), ("TPU", 222, 45)]
OFF = ["achievements", "announcements", "classicwebcam", "corewizard", "discovery", "errortracking", "health_check"]
OFF += ["file_check", "firmware_check", "pi_support", "pluginmanager", "softwareupdate", "tracking"]
CONFIG = {
    # Otherwise the settings ask for the password again after five minutes.
    "accessControl": {"defaultReauthenticationTimeout": 0},
    "appearance": {"name": "Garage printer"},
    "gcodeAnalysis": {"runAt": "never"},
    "plugins": {"_disabled": OFF, "virtual_printer": {"enabled": True}},
    "serial": {"autoconnect": True, "port": "VIRTUAL", "baudrate": 115200, "log": True},
    "server": {"firstRun": False, "onlineCheck": {"enabled": False}, "pluginBlacklist": {"enabled": False}},
    "temperature": {"profiles": [{"name": name, "extruder": tool, "bed": bed} for name, tool, bed in PRESETS]},
}
CONFIG["server"]["pythonEolCheck"] = {"enabled": False}

Path("config.yaml").write_text(yaml.safe_dump(CONFIG))
profile = PrinterProfileManager.default | {"name": "Bluebell", "model": "Kit printer"}
profile["volume"] |= {"width": 235, "depth": 235, "height": 265}
Path("printerProfiles").mkdir()
Path("printerProfiles/_default.profile").write_text(yaml.safe_dump(profile))

for name, minutes, length in FILES:
    path = Path("uploads", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("G28\n" + "".join(f"G1 X{50 + step % 2} Y50 E{step} F6000\n" for step in range(minutes)))
    index = path.with_name(".metadata.json")
    known = json.loads(index.read_text()) if index.exists() else {}
    filament = {"tool0": {"length": length, "volume": 0}}
    size = {"width": 20 + minutes // 4, "depth": 20 + minutes // 5, "height": 8 + minutes // 3}
    area = {"minX": 50, "minY": 50, "minZ": 0, "maxX": 50 + size["width"], "maxY": 50 + size["depth"]}
    area["maxZ"] = size["height"]
    analysis = {"estimatedPrintTime": minutes * 60, "filament": filament, "_empty": False}
    analysis |= {"dimensions": size, "travelDimensions": size, "printingArea": area, "travelArea": area}
    known[path.name] = {"analysis": analysis}
    index.write_text(json.dumps(known))
