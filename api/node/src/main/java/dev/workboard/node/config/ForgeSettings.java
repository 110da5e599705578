package dev.workboard.node.config;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The forge through whose pull requests a repository's changes land.
 *
 * @param api the root of its REST API
 * @param repository its owner and name there, such as {@code acme/app}
 * @param issueLabel the label that makes an issue a card
 */
public record ForgeSettings(
        Kind kind,
        @Nullable String api,
        @Nullable String repository,
        @Nullable String token,
        @Nullable String issueLabel,
        Merger merge,
        Integer pollSeconds) {
    private static final int POLL_SECONDS = 30;

    public enum Kind {
        GITHUB("GitHub", List.of("GH_TOKEN", "GITHUB_TOKEN")),
        GITEA("Gitea", List.of("GITEA_TOKEN"));

        private final String title;

        @SuppressWarnings("ImmutableEnumChecker") // the list cannot be changed
        private final List<String> tokenVariables;

        Kind(String title, List<String> tokenVariables) {
            this.title = title;
            this.tokenVariables = tokenVariables;
        }

        public String title() {
            return title;
        }

        /** Returns the variables in which the forge's own tools look for a token. */
        public List<String> tokenVariables() {
            return tokenVariables;
        }
    }

    /** Who merges a pull request that is ready. */
    public enum Merger {
        AUTO,
        PERSON
    }

    public ForgeSettings {
        if (kind == null) {
            throw new IllegalArgumentException("a forge needs a kind, which is github or gitea");
        }
        merge = requireNonNullElse(merge, Merger.AUTO);
        pollSeconds = requireNonNullElse(pollSeconds, POLL_SECONDS);
        if (pollSeconds < 1) {
            throw new IllegalArgumentException("pollSeconds is at least 1");
        }
        if (api != null && !api.matches("https?://[\\w.:\\[\\]-]+(/[\\w./~-]*)?")) {
            throw new IllegalArgumentException("api looks like https://git.example.com/api/v1");
        }
        if (repository != null && !repository.matches(ForgeAddress.OWNER_AND_NAME)) {
            throw new IllegalArgumentException("repository looks like acme/app");
        }
        if (token != null && !token.matches("\\p{Graph}+")) {
            throw new IllegalArgumentException("token has a space or another character that no token has");
        }
        if (issueLabel != null && (issueLabel.isBlank() || issueLabel.contains(","))) {
            throw new IllegalArgumentException("issueLabel is the name of one label");
        }
    }

    /** Fills in what follows from the repository's url. */
    ForgeSettings completedFrom(String url) {
        if (api != null && repository != null) {
            return this;
        }
        ForgeAddress address = ForgeAddress.of(url)
                .orElseThrow(
                        () -> new IllegalArgumentException(
                                "the url does not say where the forge is, so give the remote's address as the url, or give forge.api and forge.repository"));
        return new ForgeSettings(
                kind,
                requireNonNullElse(api, address.api(kind)),
                requireNonNullElse(repository, address.repository()),
                token,
                issueLabel,
                merge,
                pollSeconds);
    }

    /** Whether a variable holds this forge's token, or may. */
    public boolean isTokenIn(String variable, String value) {
        return token == null
                ? kind.tokenVariables.contains(variable)
                : value.equals(token) || (token.length() >= SecretValues.SHORTEST && value.contains(token));
    }

    @Override
    public String toString() {
        return kind + " " + repository; // the token must reach no log
    }
}
