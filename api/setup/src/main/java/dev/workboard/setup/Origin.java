package dev.workboard.setup;

import dev.workboard.client.CommandFailure;
import dev.workboard.delivery.git.Git;
import dev.workboard.domain.Text;
import dev.workboard.forge.api.ForgeFinder;
import dev.workboard.node.config.ForgeAddress;
import dev.workboard.node.config.ForgeSettings;
import dev.workboard.node.config.Repository;
import dev.workboard.node.config.SettingsEditor;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A checkout's remote {@code origin}, where that is on a forge.
 *
 * @param url is without a user or a password, since the forge's token serves for Git too
 * @param branch the remote's default branch, or else the one that the checkout is on
 */
record Origin(String url, String branch, ForgeAddress address, ForgeSettings.Kind kind) {
    static Optional<Origin> of(LocalCheckout checkout, Map<String, String> environment) {
        String url =
                Git.withoutPasswords(checkout.ask("remote", "get-url", "origin").strip());
        String head = checkout.ask("symbolic-ref", "--quiet", "--short", "refs/remotes/origin/HEAD")
                .strip();
        String branch = head.startsWith("origin/") ? head.substring("origin/".length()) : checkout.branch();
        return ForgeAddress.of(url)
                .flatMap(address ->
                        ForgeFinder.kindAt(address, environment).map(kind -> new Origin(url, branch, address, kind)));
    }

    /** Makes a repository of the settings land through pull requests here, and says so. A forge that it has already is left as it is. */
    String enter(SettingsEditor settings, String name, @Nullable Repository present) {
        if (present != null && present.forge() != null) {
            return "Its changes land through pull requests already.";
        }
        if (present != null && !present.copy().isEmpty()) {
            throw new CommandFailure(
                    "The repository " + name
                            + " copies files from this checkout, which one on a forge cannot. Make them in its setup, remove copy, and try again.",
                    null);
        }
        settings.put(List.of("repositories", name, "url"), url);
        settings.put(List.of("repositories", name, "branch"), branch);
        settings.put(List.of("repositories", name, "forge", "kind"), Text.word(kind));
        return "Its changes land on " + branch + " of " + address.repository() + ", through pull requests on "
                + kind.title() + ".";
    }

    String suggestion() {
        return "Its origin is on " + kind.title()
                + ". To land changes there through pull requests, run: workboard init --pull-requests";
    }
}
