package dev.workboard.runner;

import dev.workboard.delivery.check.RunnerAnswer;
import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.Packs;
import dev.workboard.delivery.worktree.Layout;
import dev.workboard.domain.Json;
import dev.workboard.domain.card.CardId;
import dev.workboard.workers.fleet.Sync;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** Fetches the code of a run or a check from the server, and sends the work or the answer back, in pieces. */
record CodeClient(ServerClient server, String instance) {
    /** The server never says which program to run, so no other setting of its is taken. */
    private static final Pattern ALLOWED_CONFIG = Pattern.compile(
            "merge\\.conflictstyle|user\\.(name|email)|remote\\.origin\\.(url|fetch)|submodule\\..*\\.url");

    /** Adds the code to a repository that has some {@code known} commits, and returns how to lay it out. */
    Layout download(BareRepository clone, String runId, List<String> known, BooleanSupplier wanted) throws IOException {
        Path pack = clone.folder.resolve("download.pack");

        try (RandomAccessFile file = new RandomAccessFile(pack.toFile(), "rw")) {
            file.setLength(0);
            Sync.Piece first = null;
            Sync.Piece piece;
            do {
                piece = server.callWithRetry(
                        "readCode",
                        Map.of("instance", instance, "runId", runId, "known", known, "offset", file.length()),
                        Sync.Piece.class,
                        wanted);
                first = piece.offset() == 0 ? piece : first;
                file.setLength(piece.offset());
                file.write(Base64.getDecoder().decode(piece.data()));
            } while (file.length() < piece.size());
            if (first == null || first.layout() == null) {
                throw new IOException(
                        "the server is of an earlier release than this runner, so upgrade the server first");
            }
            new Packs(clone).read(pack, first.shallow());
            return trusted(Json.MAPPER.readValue(first.layout(), Layout.class));
        } finally {
            Files.deleteIfExists(pack);
        }
    }

    private static Layout trusted(Layout sent) throws IOException {
        if (!sent.objects().allMatch(object -> object.matches("[0-9a-f]{40}"))) {
            throw new IOException("the server named no commit");
        }
        Map<String, String> config = new TreeMap<>(sent.config());
        config.keySet().removeIf(ALLOWED_CONFIG.asMatchPredicate().negate());
        List<Layout.Submodule> submodules = new ArrayList<>();
        for (Layout.Submodule submodule : sent.submodules()) {
            submodules.add(new Layout.Submodule(submodule.path(), null, trusted(submodule.layout())));
        }
        return new Layout(
                sent.pinned(),
                sent.files(),
                sent.head(),
                sent.branch(),
                sent.conflicts(),
                sent.refs(),
                config,
                sent.excludes(),
                sent.attributes(),
                submodules);
    }

    void upload(BareRepository store, Sync.Start start, String base, Sync.Change change, BooleanSupplier wanted)
            throws IOException {
        Path pack = Files.createTempFile(store.folder, "upload", ".pack");
        try {
            new Packs(store).write(pack, List.of(change.commit()), List.of(base));
            ObjectNode params = Json.MAPPER
                    .<ObjectNode>valueToTree(change)
                    .put("instance", instance)
                    .put("runId", start.runId())
                    .put("size", Files.size(pack));
            for (Sync.Received received = new Sync.Received(0, false); !received.taken(); ) {
                try (InputStream input = Files.newInputStream(pack)) {
                    input.skipNBytes(received.size());
                    // A piece is half of what a request could carry, which leaves room for the rest of the change.
                    params.put("offset", received.size())
                            .put("data", Base64.getEncoder().encodeToString(input.readNBytes(Sync.PIECE_BYTES / 2)));
                    received = server.callWithRetry("putChange", params, Sync.Received.class, wanted);
                }
            }
        } finally {
            Files.delete(pack);
        }
    }

    void answer(String runId, RunnerAnswer answer, BooleanSupplier wanted) throws IOException {
        byte[] json = Json.MAPPER.writeValueAsBytes(answer);
        for (Sync.Received received = new Sync.Received(0, false); !received.taken(); ) {
            int from = (int) Math.min(received.size(), json.length);
            String data = Base64.getEncoder()
                    .encodeToString(Arrays.copyOfRange(json, from, Math.min(json.length, from + Sync.PIECE_BYTES / 2)));
            received = server.callWithRetry(
                    "putCheck",
                    Map.of("instance", instance, "runId", runId, "size", json.length, "offset", from, "data", data),
                    Sync.Received.class,
                    wanted);
        }
    }

    /** Returns those of some cards that have landed. It asks once. */
    List<CardId> finished(List<CardId> cards) throws IOException {
        AtomicBoolean firstTry = new AtomicBoolean(true);
        return server.callWithRetry(
                        "finished", Map.of("cardIds", cards), Sync.Finished.class, () -> firstTry.getAndSet(false))
                .cardIds();
    }
}
