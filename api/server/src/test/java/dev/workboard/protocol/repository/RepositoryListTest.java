package dev.workboard.protocol.repository;

import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.server.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RepositoryListTest {
    @Test
    void theListHoldsNoCredentialsAndALimitedKeySeesOnlyItsOwnRepositories(@TempDir Path folder) throws IOException {
        Path local = folder.resolve("me@work");
        Files.writeString(folder.resolve("workboard.yaml"), """
                repositories:
                  a: {url: "https://ada:hunter@2@forge.invalid/app.git?token=hunter2"}
                  b: {url: "git@forge.invalid:team/app.git"}
                  c: {url: "%s", branch: trunk}
                """.formatted(local));
        try (TestServer server = new TestServer(folder)) {
            server.call("boards.upsert", "id", "own", "policy", map("repository", "c"));
            String key = server.call("keys.create", "name", "team", "scopes", "read", "boards", "own")
                    .get("token")
                    .asString();

            assertThat(each(server.call("repositories.list").get("repositories"), "/url"))
                    .containsExactly("https://forge.invalid/app.git", "forge.invalid:team/app.git", local.toString());
            assertThat(each(server.rpc(key, "repositories.list").ok().get("repositories"), "/branch"))
                    .containsExactly("trunk");
        }
    }
}
