package jdk.internal.darn;

import jdk.internal.module.ServicesCatalog;

/** The services that the platform's modules provide to each other, which their descriptors would declare. */
public final class Services {
    public static final ServicesCatalog CATALOG = ServicesCatalog.create();

    static {
        provide("jdk.internal.logger.DefaultLoggerFinder", "sun.util.logging.internal.LoggingProviderImpl");
        provide("sun.util.locale.provider.LocaleDataMetaInfo", "sun.util.resources.cldr.provider.CLDRLocaleDataMetaInfo");
        provide("sun.util.locale.provider.LocaleDataMetaInfo", "sun.util.resources.provider.NonBaseLocaleDataMetaInfo");
        provide("sun.util.resources.LocaleData$CommonResourceBundleProvider", "sun.util.resources.provider.LocaleDataProvider");
    }

    private Services() {}

    private static void provide(String service, String provider) {
        Class<?> type = Vm.findClass(provider);
        if (type != null) CATALOG.addProvider(type.getModule(), Vm.findClass(service), type);
    }
}
