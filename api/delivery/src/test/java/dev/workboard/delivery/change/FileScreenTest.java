package dev.workboard.delivery.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.delivery.Person;
import dev.workboard.delivery.git.GitPath;
import dev.workboard.delivery.git.Remote;
import dev.workboard.domain.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileScreenTest {
    /** It is put together here, so that no scanner takes this file for a leak. */
    private static final String TOKEN = "ghp" + "_" + "a1B2".repeat(9);

    @TempDir
    Path folder;

    private List<String> flags(String before, String edit) throws IOException {
        Person person = new Person(folder);
        String base = person.commit(before);
        String commit = person.commit(edit);
        Remote remote = person.remote();
        remote.fetch();
        return FileScreen.of(
                        remote.copy(),
                        base,
                        commit,
                        remote.copy().changes(base, commit),
                        Set.of(GitPath.of("sealed/.env")))
                .stream()
                .map(flag -> Text.word(flag.kind()) + " " + flag.subject())
                .toList();
    }

    @Test
    void itFindsEachKindByNameOrContent() throws IOException {
        assertThat(flags("echo text >readme", """
                        echo A=1 >.env.local; ssh-keygen -q -t ed25519 -N '' -f deploy; (head -c 1048570 /dev/zero; echo ' %s') >>readme
                        cp /bin/sh tool; touch main.c.orig; mkdir -p node_modules/a; touch node_modules/a/1.js node_modules/a/2.js
                        ln -s /etc out; printf '<<<<<<< HEAD\\n' >merged
                        """.formatted(TOKEN)))
                .containsExactlyInAnyOrder(
                        "secret .env.local",
                        "secret deploy",
                        "secret readme",
                        "compiled_program tool",
                        "leftover main.c.orig",
                        "leftover node_modules/",
                        "outside_link out",
                        "leftover merged");
    }

    @Test
    void itPassesTemplatesEncryptedFilesAndWhatTheBaseHad() throws IOException {
        assertThat(flags("echo %s >fixture; cp /bin/sh tool; echo A=1 >.env; cp /bin/ls moved".formatted(TOKEN), """
                        echo more >>fixture; echo more >>tool; echo B=2 >>.env; git mv moved renamed; mkdir sealed src; touch sealed/.env .env.example
                        ln -s ../fixture src/link; echo 'AKIAIOSFODNN7EXAMPLE -----BEGIN PRIVATE KEY----- is how one starts' >guide
                        """))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"a/up, false", "a/escape, true", "hooks, true", "loop, false"})
    void aLinkIsFollowedThroughOtherLinks(String link, boolean leadsOut) {
        assertThat(FileScreen.leadsOut(
                        link, Map.of("a/up", "..", "a/escape", "up/..", "hooks", ".git/hooks", "loop", "loop")))
                .isEqualTo(leadsOut);
    }
}
