#!/usr/bin/env node
// npm links a command only if its file is in the repository, and the bundle is not.
import "../dist/bin.js";
