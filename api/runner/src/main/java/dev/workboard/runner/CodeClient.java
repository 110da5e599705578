package dev.workboard.runner;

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
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Fetches a run's code from the server and sends its work back, in pieces. */
record CodeClient(ServerClient server, String instance) {
    /** Adds the run's code to a clone, and returns how to lay it out. */
    Layout download(BareRepository clone, Sync.Start start, BooleanSupplier wanted) throws IOException {
        Path pack = clone.folder.resolve("download.pack");
        List<String> known = Stream.concat(
                        clone.kept("base").stream(), clone.refs("refs/workboard/submodules/").values().stream())
                .distinct()
                .limit(20)
                .toList();
        try (RandomAccessFile file = new RandomAccessFile(pack.toFile(), "rw")) {
            file.setLength(0);
            Sync.Piece first = null;
            Sync.Piece piece;
            do {
                piece = server.callWithRetry(
                        "readCode",
                        Map.of("instance", instance, "runId", start.runId(), "known", known, "offset", file.length()),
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
            return Json.MAPPER.readValue(first.layout(), Layout.class);
        } finally {
            Files.deleteIfExists(pack);
        }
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

    /** Returns those of some cards that have landed. It asks once. */
    List<CardId> finished(List<CardId> cards) throws IOException {
        AtomicBoolean firstTry = new AtomicBoolean(true);
        return server.callWithRetry(
                        "finished", Map.of("cardIds", cards), Sync.Finished.class, () -> firstTry.getAndSet(false))
                .cardIds();
    }
}
