// One process runs every test, so that they share a browser.

import "./viewing.js";
import "./editing.js";
import "./many.js";
import "./undoing.js";
import "./publishing.js";
import "./costs.js";
import "./following.js";
