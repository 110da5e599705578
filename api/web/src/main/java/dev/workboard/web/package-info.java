/** What browsers load: the web UI's files, and the pages of widgets with their sandbox. */
@NullMarked
package dev.workboard.web;

import org.jspecify.annotations.NullMarked;
