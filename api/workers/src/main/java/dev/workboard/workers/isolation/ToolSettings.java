package dev.workboard.workers.isolation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A file of a package manager's settings, of which a sandbox gets a copy that names the registry, the mirror, the proxy
 * and the certificates. Only settings that are listed here are copied, so a credential under any other name stays out.
 *
 * @param source the person's file
 * @param place where the tool looks for it in the sandbox
 */
record ToolSettings(Path source, Path place, Filter filter) {
    private static final Logger LOG = LoggerFactory.getLogger(ToolSettings.class);

    /** The names of settings that are also known as variables. */
    static final String NPM_NAMES = "(@[\\w.-]+:)?registry|(https?[-_])?proxy|no[-_]?proxy|ca(\\[])?|cafile"
            + "|strict[-_]ssl|replace[-_]registry[-_]host|omit[-_]lockfile[-_]registry[-_]resolved|fetch[-_][\\w-]+"
            + "|legacy[-_]peer[-_]deps|ignore[-_]scripts|audit|fund|update[-_]notifier";

    static final String PIP_NAMES = "(extra[-_])?index[-_]url|index|no[-_]index|find[-_]links|trusted[-_]host|proxy"
            + "|cert|(default[-_])?timeout|retries|disable[-_]pip[-_]version[-_]check";
    static final String GO_NAMES = "GO(PROXY|NOPROXY|PRIVATE|SUMDB|NOSUMDB|INSECURE|TOOLCHAIN|FLAGS)|CGO_ENABLED";
    static final String JAVA_NAMES =
            "https?\\.(proxyHost|proxyPort|nonProxyHosts)|javax\\.net\\.ssl\\.trustStore(Type)?";

    /** Go's proxy is its registry. */
    static final Pattern PROXY_NAMES = Pattern.compile("(?!GO)(?i).*prox(y|ies).*");

    record Filter(SettingsFormat format, String names) {}

    private static final Filter NPM = new Filter(SettingsFormat.INI, NPM_NAMES);
    private static final Filter YARN = new Filter(
            SettingsFormat.YAML,
            "(npmScopes/[^/]+/)?npmRegistryServer|https?Proxy|(httpsC|c)aFilePath|enableStrictSsl|unsafeHttpWhitelist");
    private static final Filter PNPM = new Filter(SettingsFormat.YAML, "registry|registries/.+|(https?|no)Proxy");
    private static final Filter PIP = new Filter(SettingsFormat.INI, PIP_NAMES);
    private static final Filter UV = new Filter(
            SettingsFormat.TOML,
            "(pip/)?((extra-)?index-url|index-strategy|no-index|find-links)|index/(name|url|default|explicit|format)"
                    + "|native-tls|system-certs|offline|allow-insecure-host|python-install-mirror|(https?|no)-proxy");
    private static final Filter POETRY = new Filter(SettingsFormat.TOML, "repositories/[^/]+/url");
    private static final Filter CARGO = new Filter(
            SettingsFormat.TOML,
            "source/.+/(replace-with|registry|local-registry|directory|git|branch|tag|rev)|registries/[^/]+/(index|protocol)"
                    + "|registry/default|http/(proxy|cainfo|proxy-cainfo|check-revoke|multiplexing|timeout)"
                    + "|net/(retry|offline|git-fetch-with-cli)");
    private static final Filter GO = new Filter(SettingsFormat.INI, GO_NAMES);
    private static final Filter MAVEN = new Filter(
            SettingsFormat.XML,
            "offline|mirrors/.+|proxies/proxy/(id|active|protocol|host|port|nonProxyHosts)|activeProfiles/.+"
                    + "|pluginGroups/.+|profiles/profile/(id|activation/(?!file/).+|(pluginR|r)epositories/.+)");
    private static final Filter MAVEN_TOOLCHAINS =
            new Filter(SettingsFormat.XML, "toolchain/(type|provides/.+|configuration/jdkHome)");
    private static final Filter GRADLE = new Filter(
            SettingsFormat.PROPERTIES,
            "systemProp\\.(" + JAVA_NAMES + ")|org\\.gradle\\.java\\.(home|installations\\.paths)");
    private static final Filter GRADLE_SCRIPT = new Filter(SettingsFormat.SCRIPT, "");
    private static final Filter NOTHING = new Filter(SettingsFormat.INI, "(?!)");

    /** Lists the files that the person may have, and those in the folders where their toolchains are installed. */
    static List<ToolSettings> of(HostEnvironment host, Collection<Path> installations) {
        Path home = host.home();
        Path config = host.configHome();
        Path cargo = host.folder("CARGO_HOME", ".cargo");
        Path maven = host.accountHome().resolve(".m2");
        Path gradle = host.folder("GRADLE_USER_HOME", host.accountHome().resolve(".gradle"));
        List<ToolSettings> files = new ArrayList<>(List.of(
                new ToolSettings(
                        host.folder("npm_config_userconfig", host.folder("NPM_CONFIG_USERCONFIG", ".npmrc")),
                        home.resolve(".npmrc"),
                        NPM),
                inPlace(config.resolve("pnpm/rc"), NPM),
                inPlace(config.resolve("pnpm/config.yaml"), PNPM),
                inPlace(home.resolve(".yarnrc"), NPM),
                inPlace(home.resolve(".yarnrc.yml"), YARN),
                inPlace(home.resolve(".pip/pip.conf"), PIP),
                inPlace(config.resolve("pip/pip.conf"), PIP),
                inPlace(host.folder("PIP_CONFIG_FILE", config.resolve("pip/pip.conf")), PIP),
                inPlace(host.folder("UV_CONFIG_FILE", config.resolve("uv/uv.toml")), UV),
                inPlace(config.resolve("pypoetry/config.toml"), POETRY),
                inPlace(config.resolve("pypoetry/auth.toml"), NOTHING),
                inPlace(host.folder("GOENV", config.resolve("go/env")), GO),
                new ToolSettings(cargo.resolve("config.toml"), home.resolve(".cargo/config.toml"), CARGO),
                new ToolSettings(cargo.resolve("config"), home.resolve(".cargo/config"), CARGO),
                inPlace(cargo.resolve("credentials.toml"), NOTHING),
                inPlace(cargo.resolve("credentials"), NOTHING),
                new ToolSettings(maven.resolve("settings.xml"), home.resolve(".m2/settings.xml"), MAVEN),
                new ToolSettings(maven.resolve("toolchains.xml"), home.resolve(".m2/toolchains.xml"), MAVEN_TOOLCHAINS),
                new ToolSettings(
                        gradle.resolve("gradle.properties"), home.resolve(".gradle/gradle.properties"), GRADLE)));
        List<Path> scripts = new ArrayList<>(List.of(gradle.resolve("init.gradle"), gradle.resolve("init.gradle.kts")));
        HostEnvironment.children(gradle.resolve("init.d")).forEach(scripts::add);
        scripts.forEach(script -> files.add(
                new ToolSettings(script, home.resolve(".gradle").resolve(gradle.relativize(script)), GRADLE_SCRIPT)));
        installations.forEach(top -> files.addAll(List.of(
                inPlace(top.resolve("etc/npmrc"), NPM),
                inPlace(top.resolve("pip.conf"), PIP),
                inPlace(top.resolve("conf/settings.xml"), MAVEN),
                inPlace(top.resolve(".condarc"), NOTHING))));
        return files.stream().filter(file -> Files.isRegularFile(file.source)).toList();
    }

    /** Lists the files that hold for all users. A sandbox reads them as they are. */
    static List<ToolSettings> ofSystem() {
        return Stream.of(
                        inPlace(Path.of("/etc/pip.conf"), PIP),
                        inPlace(Path.of("/etc/xdg/pip/pip.conf"), PIP),
                        inPlace(Path.of("/etc/uv/uv.toml"), UV),
                        inPlace(Path.of("/etc/npmrc"), NPM),
                        inPlace(Path.of("/usr/etc/npmrc"), NPM),
                        inPlace(Path.of("/usr/local/etc/npmrc"), NPM),
                        inPlace(Path.of("/etc/maven/settings.xml"), MAVEN))
                .filter(file -> Files.isRegularFile(file.source))
                .toList();
    }

    private static ToolSettings inPlace(Path file, Filter filter) {
        return new ToolSettings(file, file, filter);
    }

    /** Returns the text of the copy. It is empty if the file cannot be understood. It names no proxy if the sandbox has Workboard's. */
    String withoutCredentials(boolean ownProxy) {
        Predicate<String> wanted = Pattern.compile(filter.names).asMatchPredicate();
        try {
            String text = new String(Files.readAllBytes(source), UTF_8).replaceFirst("^\uFEFF", "");
            return SettingValues.withoutCredentials(filter.format.keepOnly(
                    text, ownProxy ? wanted.and(PROXY_NAMES.asMatchPredicate().negate()) : wanted));
        } catch (IOException e) {
            // The cause is left out, since a parser's message may quote a password.
            LOG.warn("Isolated processes do without the settings in {}: {}", source, e.getMessage());
            return "";
        }
    }
}
