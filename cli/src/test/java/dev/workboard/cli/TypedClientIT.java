package dev.workboard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A client that openapi-typescript makes from the server's own document must compile strictly, and work. */
@Tag("slow")
class TypedClientIT {
    @Test
    void aGeneratedClientReachesTheFieldsOfAnswers(@TempDir Path data, @TempDir Path client) throws Exception {
        for (String file : List.of("package.json", "package-lock.json", "client.ts")) {
            Files.copy(Path.of("src/test/client", file), client.resolve(file));
        }
        String script = """
                cd "$CLIENT"
                npm ci --silent --no-audit --no-fund
                curl -sf --noproxy '*' -H "Authorization: Bearer $WORKBOARD_TOKEN" "$WORKBOARD_URL/openapi.json" >openapi.json
                npx openapi-typescript openapi.json -o workboard.d.ts
                npx tsc --strict --module nodenext --target es2022 client.ts
                node client.js
                """;
        try (Program server = Program.serve(data, Map.of("WORKBOARD_TOKEN", "typed"));
                Program build = new Program(
                        List.of("sh", "-ec", script),
                        data,
                        Map.of(
                                "CLIENT",
                                client.toString(),
                                "WORKBOARD_URL",
                                server.url(),
                                "WORKBOARD_TOKEN",
                                "typed"))) {
            assertThat(build.exit()).as(build.output()).isZero();
            assertThat(build.output()).endsWith("Typed running card_not_found\n");
        }
    }
}
