/** The data folder and the settings in it. */
@NullMarked
package dev.workboard.api.config;

import org.jspecify.annotations.NullMarked;
