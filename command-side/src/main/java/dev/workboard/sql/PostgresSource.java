package dev.workboard.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;

/** Opens connections to the primary among a URL's hosts, in the URL's schema. */
final class PostgresSource extends PGSimpleDataSource {
    private static final long serialVersionUID = 1;

    /** It is set after connecting, since PgBouncer refuses a search path among a connection's startup parameters. */
    private final @Nullable String schema;

    PostgresSource(String url) {
        setApplicationName("workboard");
        setLoginTimeout(5);
        setTcpKeepAlive(true);
        setReWriteBatchedInserts(true);
        setDefaultRowFetchSize(32); // a row can hold a megabyte
        setLogServerErrorDetail(false); // it would quote users' text
        try {
            setUrl(url);
        } catch (IllegalArgumentException e) {
            throw new StorageException(
                    "A database's URL looks like jdbc:postgresql://host/workboard?user=name&password=secret.", null);
        }
        // A single host may be a standby on purpose, to take a backup from.
        if (getServerNames().length > 1 && !url.contains("targetServerType=")) {
            setTargetServerType("primary");
        }
        schema = getCurrentSchema();
        setCurrentSchema(null);
    }

    @Override
    public Connection getConnection(@Nullable String user, @Nullable String password) throws SQLException {
        Connection connection = super.getConnection(user, password);
        if (schema != null) {
            try (PreparedStatement statement =
                    connection.prepareStatement("SELECT set_config('search_path', ?, false)")) {
                statement.setString(1, schema);
                statement.execute();
            } catch (SQLException e) {
                connection.close();
                throw e;
            }
        }
        return connection;
    }
}
