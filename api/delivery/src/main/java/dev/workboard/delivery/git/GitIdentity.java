package dev.workboard.delivery.git;

import dev.workboard.domain.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The author or the committer of a commit. */
public record GitIdentity(String name, String email) {
    /** Marks the commits that Workboard makes for its own ends, whose messages nobody chose. */
    public static final GitIdentity INTERNAL = new GitIdentity("Workboard", "internal@workboard.invalid");

    /** Stands in where the operator's Git has no identity. */
    public static final GitIdentity WORKBOARD = new GitIdentity("Workboard", "workboard@workboard.invalid");

    /** Reads {@code Name <email>}, and ignores what follows. */
    public static GitIdentity parse(String text) {
        return new GitIdentity(
                text.substring(0, text.indexOf('<')).strip(), text.substring(text.indexOf('<') + 1, text.indexOf('>')));
    }

    /** Returns who the operator's Git takes for the {@code AUTHOR} or the {@code COMMITTER}, unless it would have to guess. */
    public static Optional<GitIdentity> ofOperator(GitSettings settings, String role) throws IOException {
        Git git = settings.git().variables().containsKey("EMAIL")
                ? settings.git()
                : settings.git().setting("user.useConfigOnly", "true");
        Git.Result ident = git.attempt("var", "GIT_" + role + "_IDENT");
        return ident.status() == 0 ? Optional.of(parse(ident.output())) : Optional.empty();
    }

    /** Returns the {@code user.name} of the machine's own Git settings, if Git is there and has one. */
    public static Optional<String> nameOfUser(Map<String, String> environment) {
        try {
            return Optional.ofNullable(Text.trimToNull(new Git(Path.of("/"), environment)
                    .attempt("config", "user.name")
                    .output()));
        } catch (IOException noGit) {
            return Optional.empty();
        }
    }

    public Map<String, String> as(String role) {
        return Map.of("GIT_" + role + "_NAME", name, "GIT_" + role + "_EMAIL", email);
    }

    @Override
    public String toString() {
        return name + " <" + email + ">";
    }
}
