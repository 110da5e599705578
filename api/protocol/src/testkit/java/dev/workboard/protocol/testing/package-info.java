/** What the tests of the catalog and those of a whole server share. */
package dev.workboard.protocol.testing;
