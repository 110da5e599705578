package dev.workboard.protocol.signin;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.openid.connect.sdk.claims.UserInfo;
import dev.workboard.domain.Text;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Whom a provider has vouched for.
 *
 * @param name what the log calls them
 */
record Person(String name, @Nullable String verifiedEmail, List<String> groups) {
    /** Without a verified address, the name ends in the provider's own id, since people can choose their user names. */
    static Person of(UserInfo claims) {
        String email = claims.getEmailAddress() != null && Boolean.TRUE.equals(claims.getEmailVerified())
                ? claims.getEmailAddress().toLowerCase(Locale.ROOT)
                : null;
        return new Person(
                email != null
                        ? email
                        : Text.cut(requireNonNullElse(claims.getPreferredUsername(), "person"), 60)
                                        .replaceAll("\\p{C}", " ")
                                + " (" + claims.getSubject() + ")",
                email,
                requireNonNullElse(claims.getStringListClaim("groups"), List.of()));
    }
}
