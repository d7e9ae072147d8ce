class Calendar {
    /** Every fourth year is a leap year, but of the centuries only every fourth. */
    static boolean isLeap(int year) {
        if (year % 100 == 0) {
            return year % 400 != 0;
        }
        return year % 4 == 0;
    }
}
