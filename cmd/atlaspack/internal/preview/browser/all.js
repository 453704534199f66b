// One process runs every test, so that they share a browser.

import "./viewing.js";
import "./editing.js";
import "./following.js";
