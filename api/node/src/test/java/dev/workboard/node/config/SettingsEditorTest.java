package dev.workboard.node.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

class SettingsEditorTest {
    private static final List<String> SECOND = List.of("repositories", "second");

    @TempDir
    Path folder;

    private String edited(String before, List<String> path, Object value) throws IOException {
        DataFolder data = new DataFolder(folder);
        Files.writeString(data.settings(), before);
        SettingsEditor editor = new SettingsEditor(data, "");
        editor.put(path, value);
        assertThat(editor.save(Map.of())).isTrue();
        return Files.readString(data.settings());
    }

    @Test
    void aRepositoryGoesAfterTheOthersAndEveryCommentStaysWithItsSetting() throws IOException {
        String above = """
                # Ours 🚀
                repositories:
                    first:   # the old one
                        url: /first
                        # setup: [npm, ci]
                """;
        String below = "\n# Where it listens\nport: 1\n";

        assertThat(edited(above + below, SECOND, Map.of("url", "/my second")))
                .isEqualTo(above + "    second:\n      url: \"/my second\"\n" + below);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "# Only a comment",
                "---\n",
                "port: 1",
                "\uFEFFport: 1\n",
                "port: 1\n...\n",
                "repositories:",
                "repositories: # none yet\nport: 1\n",
                "repositories: {}\n",
                "repositories: {first: {url: /first}, } # flow\n",
                "{\"port\": 1}",
                "repositories:\n  first:\n    url: /first\n    setup: |\n      make\nport: 1\n",
                "repositories:\n  first:\n    url: /first\n    setup:\n    - make # all\n    branch:\n"
            })
    void anyLayoutGainsTheRepositoryAndLosesNoCharacter(String before) throws IOException {
        String after = edited(before, SECOND, Map.of("url", "/second"));

        assertThat(SettingsReader.read(new DataFolder(folder), Map.of()).repositories())
                .containsKey("second");
        assertThat(after.chars().boxed()).containsAll(before.chars().boxed().toList());
    }

    @Test
    void jsonStaysJsonAndLineEndsStayAsTheyAre() throws IOException {
        String json = edited("{\"repositories\": {\"first\": {\"url\": \"/a\"}}}", SECOND, Map.of("url", "/b"));
        assertThat(JsonMapper.shared().readTree(json).get("repositories")).hasSize(2);

        assertThat(edited("port: 1\r\n# End", SECOND, Map.of("url", "/b")))
                .isEqualTo("port: 1\r\nrepositories:\r\n  second:\r\n    url: /b\r\n# End");
    }

    @Test
    void aValueIsReplacedWithWordsThatYamlCannotMistake() throws IOException {
        String before = "runtime:\n  command:\n    - old\n  # Ours\n  model: small\n";

        assertThat(edited(before, List.of("runtime", "command"), List.of("new", "3.10", "no", "a: b")))
                .isEqualTo("runtime:\n  command: [new, \"3.10\", \"no\", \"a: b\"]\n  # Ours\n  model: small\n");
    }

    @Test
    void aFileThatWouldChangeItsMeaningStaysUntouched() {
        String before = "agents: &none {}\nrepositories: *none\n";

        assertThatExceptionOfType(SetupException.class)
                .isThrownBy(() -> edited(before, SECOND, Map.of("url", "/second")));
        assertThat(folder.resolve("workboard.yaml")).hasContent(before);
    }

    @Test
    void aChangeThatTheSettingsDoNotAllowIsNotSaved() {
        assertThatExceptionOfType(SetupException.class)
                .isThrownBy(() -> edited("port: 1", SECOND, Map.of("url", "relative")));
        assertThat(folder.resolve("workboard.yaml")).hasContent("port: 1");
        assertThat(folder.toFile().list()).hasSize(1);
    }

    @Test
    void aLinkedFileKeepsItsLinkAndItsMode() throws IOException {
        Path real = Files.createFile(folder.resolve("real.yaml"));
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        Files.createSymbolicLink(folder.resolve("workboard.yaml"), real);

        edited("", List.of("port"), 1);

        assertThat(real).hasContent("port: 1");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-r-----");
    }
}
