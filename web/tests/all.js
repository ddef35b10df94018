// One process, so that they share a browser.
import "./building.js";
import "./drafts.js";
import "./links.js";
import "./page.js";
import "./phone.js";
import "./playing.js";
