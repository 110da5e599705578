/** People's sign-in through an OpenID Connect provider, and their sessions. */
@NullMarked
package dev.workboard.protocol.signin;

import org.jspecify.annotations.NullMarked;
