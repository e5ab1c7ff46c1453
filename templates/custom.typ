// A pack's own templates/custom.typ replaces this file. It comes after the built-in styles, so its rules win.
