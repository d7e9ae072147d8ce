package java.util.prefs;

final class PreferencesPatch {
    private static PreferencesFactory factory() {
        return new MemoryPreferences.Roots();
    }
}
