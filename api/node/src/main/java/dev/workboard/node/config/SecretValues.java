package dev.workboard.node.config;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.card.Claim;
import java.io.File;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The values of a process's secret variables and settings, which are masked in whatever it stores of agents and checks. */
public final class SecretValues {
    /** Shorter secrets are not masked, since they would match ordinary text. */
    public static final int SHORTEST = 8;

    private static final Pattern SECRET_NAME = Pattern.compile(
            "(?i).*(TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIALS?|APIKEY|(^|_)(KEY|PASS|PAT|AUTH|COOKIE|DSN|WEBHOOK))(_.*)?");

    /** Such a variable says where a secret is, or whose it is. */
    private static final Pattern ABOUT_A_SECRET =
            Pattern.compile("(?i).*_(FILE|PATH|DIR|SOCK|NAME|USER|USERNAME|TYPE|METHOD|MODE)");

    private static final Pattern PASSWORD_IN_URL =
            Pattern.compile("://[^/@:\\s]*:([^/@\\s]+)@|[?&]password=([^&\\s]+)");

    private final List<String> values;

    private SecretValues(Stream<String> found) {
        // A secret of several lines, such as a private key, may be printed indented or one line at a time.
        values = found.flatMap(String::lines)
                .map(String::strip)
                .filter(value -> value.length() >= SHORTEST && !value.startsWith("-----"))
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
    }

    public static SecretValues of(Map<String, String> environment, Settings settings) {
        Stream<String> named = environment.entrySet().stream()
                .filter(variable -> isSecret(variable.getKey(), variable.getValue()))
                .map(Map.Entry::getValue);
        Stream<String> inAddresses = Stream.concat(
                        environment.values().stream(),
                        settings.repositories().values().stream().map(Repository::url))
                .flatMap(text -> PASSWORD_IN_URL.matcher(text).results())
                .map(found -> requireNonNullElse(found.group(1), found.group(2)));
        return new SecretValues(
                Stream.of(named, inAddresses, inSettings(settings)).flatMap(part -> part));
    }

    public static boolean isSecret(String name, String value) {
        return SECRET_NAME.matcher(name).matches()
                && !ABOUT_A_SECRET.matcher(name).matches()
                && !(value.startsWith("/") && new File(value).exists());
    }

    private static Stream<String> inSettings(Settings settings) {
        return Stream.of(
                        Stream.ofNullable(settings.gateway().token()),
                        Stream.ofNullable(settings.signIn())
                                .flatMap(signIn -> Stream.ofNullable(signIn.clientSecret())),
                        settings.repositories().values().stream()
                                .flatMap(repository -> Stream.ofNullable(repository.forge()))
                                .flatMap(forge -> Stream.ofNullable(forge.token())),
                        settings.mcpServers().values().stream().flatMap(server -> Stream.ofNullable(server.token())),
                        // A webhook with no secret, as Slack's, is protected only by its address.
                        settings.webhooks().values().stream()
                                .map(webhook -> requireNonNullElse(webhook.secret(), webhook.url())))
                .flatMap(part -> part);
    }

    public SecretValues and(String... more) {
        return new SecretValues(Stream.concat(values.stream(), Stream.of(more)));
    }

    public String mask(String text) {
        return values.stream().reduce(text, (masked, secret) -> masked.replace(secret, Claim.PLACEHOLDER));
    }

    /** Returns the values, the longest first, so that one which holds another is masked whole. */
    public List<String> list() {
        return values;
    }

    @Override
    public String toString() {
        return values.size() + " secrets";
    }
}
