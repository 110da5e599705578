/** The data folder and the settings in it. */
@NullMarked
package dev.workboard.node.config;

import org.jspecify.annotations.NullMarked;
