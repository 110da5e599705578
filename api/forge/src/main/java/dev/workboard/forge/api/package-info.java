/** The REST APIs of GitHub and Gitea, behind one set of words. */
@NullMarked
package dev.workboard.forge.api;

import org.jspecify.annotations.NullMarked;
