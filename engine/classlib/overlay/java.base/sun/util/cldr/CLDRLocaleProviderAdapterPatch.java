package sun.util.cldr;

import java.util.Set;
import sun.util.locale.provider.LocaleDataMetaInfo;

final class CLDRLocaleProviderAdapterPatch {
    private static CLDRBaseLocaleDataMetaInfo baseMetaInfo;
    private LocaleDataMetaInfo nonBaseMetaInfo;

    protected Set<String> createLanguageTagSet(String category) {
        return new LanguageTags(baseMetaInfo, nonBaseMetaInfo);
    }
}
