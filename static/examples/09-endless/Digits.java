class Digits {
    /** The sum of the digits of a number that is not negative. */
    static int sum(int number) {
        int total = 0;
        while (number >= 0) {
            total += number % 10;
            number /= 10;
        }
        return total;
    }
}
