package dev.workboard.workers.isolation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs real sandboxes over a made-up home folder, in which toolchains lie as their installers leave them. */
class BubblewrapTest extends SandboxFixture {

    @Test
    void toolchainsRunFromTheHomeFolderAndBehindLinks() throws IOException {
        program(".cargo/bin/rustup", "cat ~/.rustup/toolchains/stable");
        link(".cargo/bin/cargo", "rustup");
        write(".rustup/toolchains/stable", "rust\n");
        program(".pyenv/shims/python", "cat ~/.pyenv/versions/3/name");
        write(".pyenv/versions/3/name", "python\n");
        program(".nvm/versions/node/v22/lib/node_modules/npm/cli", "echo npm");
        link(".nvm/versions/node/v22/bin/npm", "../lib/node_modules/npm/cli");
        program(".sdkman/candidates/maven/3.9/bin/mvn", "cat ~/.sdkman/candidates/maven/current/boot/name");
        write(".sdkman/candidates/maven/3.9/bin/m2.conf", "");
        write(".sdkman/candidates/maven/3.9/boot/name", "maven\n");
        link(".sdkman/candidates/maven/current", "3.9");
        program("conda/envs/tools/bin/poetry", "cat ~/conda/envs/tools/ssl/name");
        write("conda/envs/tools/conda-meta/history", "");
        write("conda/envs/tools/ssl/name", "conda\n");
        link("current", "conda/envs/tools");
        link(".local/bin/poetry", home + "/current/bin/poetry");
        onPath(".cargo/bin", ".pyenv/shims", ".nvm/versions/node/v22/bin");
        onPath(".sdkman/candidates/maven/current/bin", ".local/bin");

        assertThat(run(null, "cargo; python; npm; mvn; poetry").lines())
                .containsExactly("rust", "python", "npm", "maven", "conda");
        assertThat(run(null, "touch ~/.cargo/bin/new ~/.rustup/new ~/.pyenv/new"))
                .hasLineCount(3);
    }

    @Test
    void whatLiesBesideAProgramStaysPrivate() throws IOException {
        program(".local/bin/tool", "");
        write(".local/share/keyrings/login", "swordfish");
        program("Downloads/fetched", "echo fetched");
        write("Downloads/statement", "swordfish");
        link(".local/bin/fetched", "../../Downloads/fetched");
        program("code/app/bin/rake", "");
        write("code/app/.git/config", "swordfish");
        write("code/app/lib/keys", "swordfish");
        program("conda/bin/conda", "");
        write("conda/conda-meta/history", "");
        write("conda/.condarc", "channels: [https://channel.test/t/swordfish/main]");
        write("conda/etc/npmrc", "_authToken=swordfish");
        onPath(".local/bin", "code/app/bin", "conda/bin");

        assertThat(run(null, "fetched; grep -r swordfish ~")).isEqualTo("fetched\n");
    }

    @Test
    void registriesAndProxiesComeAlongButNoCredentials() throws IOException {
        settings("{network: [any]}");
        write("certificates/company.pem", "A certificate\n");
        write("dotfiles/npmrc", """
                registry=https://npm.test/
                @own:registry = https://me:swordfish@scope.test/
                //npm.test/:_authToken=swordfish
                  _password=swordfish
                ; _auth=swordfish
                cafile=%s/certificates/company.pem
                """.formatted(home));
        link(".npmrc", "dotfiles/npmrc");
        write(".yarnrc", "registry \"https://yarn.test\"\n\"//yarn.test/:_authToken\" swordfish\n");
        write(".yarnrc.yml", "npmAuthToken: swordfish\nnpmScopes: {own: {npmRegistryServer: 'https://berry.test'}}");
        write(".config/pip/pip.conf", """
                [global]
                index-url: https://__token__:swordfish@pip.test/simple
                extra-index-url =
                    https://swordfish@extra.test/simple
                proxy = me:swordfish@pip-proxy.test:3128
                """);
        write(".pypirc", "password = swordfish");
        write(".config/uv/uv.toml", "[[index]]\nurl = 'https://me:swordfish@uv.test'\ndefault = true");
        write(".config/go/env", "GOPROXY=https://me:swordfish@go.test,direct\nGOAUTH=swordfish");
        write(".cargo/credentials.toml", "[registry]\ntoken = 'swordfish'");
        write(".cargo/config.toml", "[registries.own]\nindex = 'sparse+https://cargo.test/'\ntoken = 'swordfish'");
        write(".m2/settings.xml", """
                <settings xmlns="http://maven.apache.org/SETTINGS/1.0.0"><!-- swordfish -->
                  <servers><server><id>own</id><password>swordfish</password></server></servers>
                  <mirrors><mirror><id>own</id><url>https://maven.test</url><mirrorOf>*</mirrorOf></mirror></mirrors>
                  <proxies><proxy><host>maven-proxy.test</host><password>swordfish</password></proxy></proxies>
                  <profiles><profile><id>sign</id><properties><phrase>swordfish</phrase></properties></profile></profiles>
                </settings>""");
        write(".gradle/gradle.properties", "systemProp.https.proxyHost=gradle-proxy.test\nsigning=swordfish");
        write(".gradle/init.d/mirror.gradle", "allprojects { repositories { maven { url 'https://gradle.test' } } }");
        write(".gradle/init.d/private.gradle", "credentials { password 'swordfish' }");
        environment.putAll(Map.of(
                "UV_DEFAULT_INDEX", "https://me:swordfish@variable.test",
                "CARGO_REGISTRY_TOKEN", "swordfish",
                "npm_config__auth", "swordfish",
                "MAVEN_OPTS", "-Dhttps.proxyHost=option.test -Dhttps.proxyPassword=swordfish"));

        assertThat(run(null, "find ~ -type f -exec cat {} +; env"))
                .doesNotContain("swordfish")
                .contains("A certificate", "registry=https://npm.test/", "@own:registry = https://scope.test/")
                .contains("yarn.test", "berry.test", "https://pip.test", "https://extra.test", "= pip-proxy.test")
                .contains("https://uv.test", "https://go.test,direct", "cargo.test", "maven.test", "maven-proxy.test")
                .contains("gradle-proxy.test", "//gradle.test", "https://variable.test", "option.test");
    }

    @Test
    void aFileThatTheSettingsNameIsGivenWhole() throws IOException {
        write("dotfiles/npmrc", "_authToken=swordfish");
        link(".npmrc", "dotfiles/npmrc");
        Files.writeString(data.settings(), "isolation: {read: [" + home + "/.npmrc]}");

        assertThat(run(null, "cat ~/.npmrc")).isEqualTo("_authToken=swordfish");
    }

    @Test
    @Tag("slow")
    void aCacheLastsForItsOwnNameAndIsNotThePersons() throws IOException {
        write(".m2/repository/own", "person\n");
        String places = "for place in ~/.m2/repository ~/.cargo/registry $npm_config_cache $XDG_CACHE_HOME; do ";
        String read = places + "cat $place/* 2>/dev/null; done; ls ~/.gradle/init.gradle 2>/dev/null";

        run("workers/app", places + "mkdir -p $place; echo kept >$place/own; done; touch ~/.gradle/init.gradle");

        assertThat(run("workers/app", read)).isEqualTo("kept\n".repeat(4));
        for (String other : List.of("checks/app", "workers/other", "workers", "checks/../workers/app")) {
            assertThat(run(other, read + "; grep -r kept " + data.path())).isEmpty();
        }
        assertThat(home.resolve(".m2/repository/own")).hasContent("person");
    }

    @Test
    void mavenIsLedFromTheAccountsHomeToTheSandboxs() throws IOException {
        accountHome = Files.createDirectories(folder.resolve("account/.m2")).getParent();
        Files.writeString(accountHome.resolve(".m2/settings.xml"), "<settings><offline>true</offline></settings>");

        assertThat(run("checks/app", "cat ~/.m2/settings.xml; echo $MAVEN_OPTS $GRADLE_USER_HOME"))
                .contains("<offline>true", "-Duser.home=" + home + " ", home + "/.gradle");
    }

    @Test
    void whatIsReadableMayLieInAHiddenPlaceBehindALink() throws IOException {
        write(".workboard/repositories/objects/pack", "An object");
        link("objects", ".workboard/repositories/objects");
        readable.add(home.resolve("objects"));

        assertThat(run(null, "cat ~/objects/pack")).isEqualTo("An object");
    }

    @Test
    @Tag("slow")
    void aCopyOfTheCacheIsRestoredWhateverWasDoneToIt() throws IOException {
        CacheCopy baseline = bubblewrap().copyOfCache("branch/app", "baseline", "tip");
        runWith(
                baseline,
                "cd ~/.m2/repository; mkdir a b c; echo good >a/jar; echo fine >b/jar; echo gone >c/jar; touch -r a/jar b/jar");
        baseline.release("tip", "tip");
        Path outside = write("outside/jar", "mine");
        String list = "cd ~/.m2/repository; grep -rs . . $npm_config_cache | sort";

        for (String harm : List.of(
                "echo evil >a/jar; touch -r b/jar a/jar",
                "mv a x; mv b a; mv x b",
                "rm -r a c; ln -s " + outside.getParent() + " a; mkfifo c",
                "mkdir -p $npm_config_cache; echo evil >$npm_config_cache/new; chmod 0 $npm_config_cache a",
                "mkdir -p $(printf 'deeper/%.0s' $(seq 700))")) {
            CacheCopy change = bubblewrap().copyOfCache("branch/app", "check", "tip");
            assertThat(runWith(change, "cd ~/.m2/repository; " + harm)).isEmpty();
            change.release("change", "tip");

            assertThat(runWith(bubblewrap().copyOfCache("branch/app", "check", "tip"), list)
                            .lines())
                    .as(harm)
                    .containsExactly("./a/jar:good", "./b/jar:fine", "./c/jar:gone");
        }
        assertThat(outside).hasContent("mine");
    }

    private String runWith(CacheCopy copy, String script) throws IOException {
        return run(null, null, copy, script);
    }

    private void onPath(String... folders) {
        for (String programs : folders) {
            environment.put("PATH", home.resolve(programs) + ":" + environment.get("PATH"));
        }
    }

    private void program(String path, String script) throws IOException {
        assertThat(write(path, "#!/bin/sh\n" + script).toFile().setExecutable(true))
                .isTrue();
    }

    private void link(String path, String target) throws IOException {
        Files.createDirectories(home.resolve(path).getParent());
        Files.createSymbolicLink(home.resolve(path), Path.of(target));
    }
}
