package jdk.internal.darn;

public final class Disk {
    public static final String JAVA_HOME = "/jdk";
    public static final String WORKING_DIRECTORY = "/workspace";
    public static final String TEMPORARY_DIRECTORY = "/tmp";
}
