package sun.util.cldr;

import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Set;
import sun.util.locale.provider.LocaleDataMetaInfo;

/**
 * The locales that CLDR has. Listing the thousand of them would be half the work of a run's first {@code printf}, so
 * that waits until one outside java.base is asked for.
 */
final class LanguageTags extends AbstractSet<String> {
    private static final String CATEGORY = "AvailableLocales";

    private final String base;
    private final LocaleDataMetaInfo others;
    private volatile Set<String> all;

    LanguageTags(LocaleDataMetaInfo base, LocaleDataMetaInfo others) {
        this.base = base.availableLanguageTags(CATEGORY);
        this.others = others;
    }

    private Set<String> all() {
        if (all == null) {
            String tags = others == null ? base : base + " " + others.availableLanguageTags(CATEGORY);
            all = Set.of(tags.split(" +"));
        }
        return all;
    }

    @Override
    public boolean contains(Object tag) {
        return (" " + base + " ").contains(" " + tag + " ") || all().contains(tag);
    }

    @Override
    public boolean isEmpty() {
        return false;
    }

    @Override
    public Iterator<String> iterator() {
        return all().iterator();
    }

    @Override
    public int size() {
        return all().size();
    }
}
