// Loaded only after a sign-out (see core/drafts.py). Drafts may hold secret notes and whispers.
"use strict";

for (const key of Object.keys(localStorage)) {
  if (key.startsWith(`${document.currentScript.dataset.namespace} `)) localStorage.removeItem(key);
}
