package dev.workboard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class TextInputTest {
    @TempDir
    Path data;

    @Test
    void aDashReadsStandardInput() {
        Shell shell = Shell.on(data);
        JsonNode card = shell.pipe("Sand it.\nRäkna 🚀\n", "create", "Paint", "--notes", "-", "--json")
                .json()
                .get("card");
        assertThat(card.get("notes").asString()).isEqualTo("Sand it.\nRäkna 🚀");
        assertThat(shell.pipe("Use blue.", "comment", card.get("id").asString(), "-", "--json")
                        .json()
                        .at("/card/metadata/comments/0/body")
                        .asString())
                .isEqualTo("Use blue.");
        assertThat(shell.pipe("", "create", "Paint", "--notes", "-").failure()).contains("standard input");
    }
}
