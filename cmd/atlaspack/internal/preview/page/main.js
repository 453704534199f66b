// Each module binds itself to its part of index.html and to the state. The
// order matters only in that the inspector must be shown before it is drawn in.

import "./facts.js";
import "./toolbar.js";
import "./list.js";
import "./sheet.js";
import "./pointer.js";
import "./editor.js";
import "./pivot.js";
import "./boxes.js";
import "./timing.js";
import "./nineslice.js";
import "./player.js";
import "./costs.js";
import "./settings.js";
import "./keys.js";
import { connect } from "./live.js";
import { begin } from "./state.js";

begin();
connect();
