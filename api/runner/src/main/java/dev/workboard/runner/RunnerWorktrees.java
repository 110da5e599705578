package dev.workboard.runner;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.delivery.gate.ChangeFolders;
import dev.workboard.delivery.git.Checkout;
import dev.workboard.delivery.git.Clone;
import dev.workboard.delivery.git.Folders;
import dev.workboard.delivery.git.Packs;
import dev.workboard.domain.session.SessionKey;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.Settings;
import dev.workboard.table.RunnerRunTable.Code;
import dev.workboard.workers.fleet.Sync;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** A runner's clones and checkouts. The clones only spare it downloads, so they may be deleted whenever it does not run. */
final class RunnerWorktrees {
    private final ServerClient server;
    private final String instance;
    private final Path clonesFolder;
    private final Path work;
    private final Map<String, Clone> clones = new HashMap<>();

    RunnerWorktrees(ServerClient server, String instance, DataFolder data, Settings settings) {
        this.server = server;
        this.instance = instance;
        clonesFolder = data.path().resolve("runner-clones");
        work = settings.workFolderIn(data);
    }

    /** A card's runs get the same folder, since agents find their sessions by it. */
    Path folderOf(Sync.Start start) {
        return work.resolve((start.reviews() ? "runner-review-" : "runner-")
                + SessionKey.part(start.cardId().value()));
    }

    /** Removes the folders that a runner left when it was killed. */
    void clear() throws IOException {
        for (File folder :
                requireNonNullElse(work.toFile().listFiles((in, name) -> name.startsWith("runner-")), new File[0])) {
            Folders.remove(folder.toPath());
        }
    }

    private synchronized Clone cloneOf(String repository) throws IOException {
        if (!clones.containsKey(repository)) {
            clones.put(repository, new Clone(clonesFolder.resolve(SessionKey.part(repository) + ".git")));
        }
        return clones.get(repository);
    }

    Checkout checkOut(Sync.Start start, Code code, BooleanSupplier wanted) throws IOException {
        if (!(code.commit() + code.base()).matches("[0-9a-f]{80}")) {
            throw new IOException("the server named no commit");
        }
        Clone clone = cloneOf(code.repository());
        synchronized (clone) {
            if (!clone.has(code.commit())) {
                download(clone, start, wanted);
            }
            clone.keep("base", code.base());
        }
        Checkout checkout = new Checkout(clone, folderOf(start));
        checkout.reset(code.commit(), ChangeFolders.branchOf(start.cardId()), false);
        return checkout;
    }

    private void download(Clone clone, Sync.Start start, BooleanSupplier wanted) throws IOException {
        Path pack = clone.folder.resolve("download.pack");
        List<String> known = clone.kept("base").stream().toList();
        List<String> shallow = List.of();
        try (RandomAccessFile file = new RandomAccessFile(pack.toFile(), "rw")) {
            file.setLength(0);
            Sync.Piece piece;
            do {
                piece = server.callWithRetry(
                        "readCode",
                        Map.of("instance", instance, "runId", start.runId(), "known", known, "offset", file.length()),
                        Sync.Piece.class,
                        wanted);
                shallow = piece.offset() == 0 ? piece.shallow() : shallow;
                file.setLength(piece.offset());
                file.write(Base64.getDecoder().decode(piece.data()));
            } while (file.length() < piece.size());
            new Packs(clone).read(pack, shallow);
        } finally {
            Files.deleteIfExists(pack);
        }
    }

    /** Sends all that the folder holds, committed or not, as one commit on the base. */
    void handIn(Sync.Start start, Code code, Checkout checkout, BooleanSupplier wanted) throws IOException {
        String commit = checkout.source()
                .commit(checkout.snapshot(), code.base(), start.agentId(), "Work on " + start.cardId() + "\n");
        Path pack = Files.createTempFile(checkout.source().folder, "upload", ".pack");
        try {
            new Packs(checkout.source()).write(pack, commit, List.of(code.base()));
            for (Sync.Received received = new Sync.Received(0, false); !received.taken(); ) {
                try (InputStream input = Files.newInputStream(pack)) {
                    input.skipNBytes(received.size());
                    received = server.callWithRetry(
                            "putChange",
                            Map.of(
                                    "instance",
                                    instance,
                                    "runId",
                                    start.runId(),
                                    "commit",
                                    commit,
                                    "size",
                                    Files.size(pack),
                                    "offset",
                                    received.size(),
                                    "data",
                                    Base64.getEncoder().encodeToString(input.readNBytes(Sync.PIECE_BYTES))),
                            Sync.Received.class,
                            wanted);
                }
            }
        } finally {
            Files.delete(pack);
        }
    }
}
