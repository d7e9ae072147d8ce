package java.util.regex;

import java.util.HashMap;

/** Each new {@code Scanner} compiles its patterns again, which is most of a small program's run. */
final class PatternPatch {
    private static final int MOST_SHARED = 64;

    /** Null except in runs that start warm, which have one thread and need not be exact. */
    private static HashMap<String, PatternPatch> shared;

    private PatternPatch(String regex, int flags) {}

    static void shareFromNowOn() {
        shared = new HashMap<>();
    }

    public static PatternPatch compile(String regex) {
        PatternPatch pattern = shared == null ? null : shared.get(regex);
        if (pattern == null) {
            pattern = new PatternPatch(regex, 0);
            if (shared != null && shared.size() < MOST_SHARED) {
                shared.put(regex, pattern);
            }
        }
        return pattern;
    }
}
