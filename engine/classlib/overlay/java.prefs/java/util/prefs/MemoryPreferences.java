package java.util.prefs;

import java.util.Map;
import java.util.TreeMap;

/** Preferences that last as long as the run. The superclass keeps the children. */
final class MemoryPreferences extends AbstractPreferences {
    static final class Roots implements PreferencesFactory {
        private final Preferences user = new MemoryPreferences(null, "");
        private final Preferences system = new MemoryPreferences(null, "");

        @Override
        public Preferences userRoot() {
            return user;
        }

        @Override
        public Preferences systemRoot() {
            return system;
        }
    }

    private final Map<String, String> values = new TreeMap<>();

    private MemoryPreferences(MemoryPreferences parent, String name) {
        super(parent, name);
        newNode = true;
    }

    @Override
    protected void putSpi(String key, String value) {
        values.put(key, value);
    }

    @Override
    protected String getSpi(String key) {
        return values.get(key);
    }

    @Override
    protected void removeSpi(String key) {
        values.remove(key);
    }

    @Override
    protected String[] keysSpi() {
        return values.keySet().toArray(String[]::new);
    }

    @Override
    protected String[] childrenNamesSpi() {
        return new String[0];
    }

    @Override
    protected AbstractPreferences childSpi(String name) {
        return new MemoryPreferences(this, name);
    }

    @Override
    protected void removeNodeSpi() {}

    @Override
    protected void syncSpi() {}

    @Override
    protected void flushSpi() {}
}
