package dev.workboard.maintenance;

import dev.workboard.node.config.DataFolder;
import dev.workboard.sql.NodeCoordinator;
import dev.workboard.sql.Sql;
import java.util.Optional;
import java.util.function.Function;

/** Carries the key that signs receipts through a backup. On PostgreSQL the nodes share it through the database. */
final class BackedUpKey {
    private BackedUpKey() {}

    static void put(DataFolder folder, Sql backup) {
        backup.script("CREATE TABLE backup_signing_key (pem TEXT NOT NULL)");
        shared(folder, nodes -> nodes.secret(NodeCoordinator.SIGNING_KEY))
                .or(folder::signingKey)
                .ifPresent(pem -> backup.update("INSERT INTO backup_signing_key VALUES (?)", pem));
    }

    /** A backup has the table even if no receipt was ever signed, unless it was written before backups held the key. */
    static boolean hasPlaceIn(Sql backup) {
        return backup.number("SELECT count(*) FROM sqlite_master WHERE name = 'backup_signing_key'") > 0;
    }

    static Optional<String> takeOutOf(Sql backup) {
        if (!hasPlaceIn(backup)) {
            return Optional.empty();
        }
        Optional<String> pem = backup.first("SELECT pem FROM backup_signing_key", row -> row.getString(1));
        backup.script("DROP TABLE backup_signing_key");
        return pem;
    }

    /** A key that the folder has already stays. */
    static void restore(String pem, DataFolder folder) {
        String kept = folder.signingKey(() -> pem);
        shared(folder, nodes -> Optional.of(nodes.agreeOn(NodeCoordinator.SIGNING_KEY, kept)));
    }

    private static Optional<String> shared(DataFolder folder, Function<NodeCoordinator, Optional<String>> use) {
        return folder.database().coordinator().flatMap(opened -> {
            try (opened) {
                return use.apply(opened);
            }
        });
    }
}
