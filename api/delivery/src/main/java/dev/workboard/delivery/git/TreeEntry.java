package dev.workboard.delivery.git;

/** An entry of a tree or of an index. Its stage is above 0 only in an index, for the sides of a conflict. */
public record TreeEntry(String mode, String object, int stage, GitPath path) {
    public static final String FILE = "100644";
    public static final String SUBMODULE = "160000";

    /** Reads a record of {@code ls-files --stage}. */
    public static TreeEntry parse(String record) {
        int tab = record.indexOf('\t');
        String[] fields = record.substring(0, tab).split(" ", -1);
        return new TreeEntry(fields[0], fields[1], Integer.parseInt(fields[2]), new GitPath(record.substring(tab + 1)));
    }

    /** Returns the entry that takes a path out of an index. */
    public static TreeEntry absent(GitPath path) {
        return new TreeEntry("000000", "0".repeat(40), 0, path);
    }

    public boolean exists() {
        return !mode.equals("000000");
    }

    public boolean isFile() {
        return mode.startsWith("100");
    }

    public boolean isLink() {
        return mode.equals("120000");
    }

    public boolean isSubmodule() {
        return mode.equals(SUBMODULE);
    }

    /** Writes the record that {@code update-index --index-info} reads. */
    public String format() {
        return mode + " " + object + " " + stage + "\t" + path.bytes();
    }
}
