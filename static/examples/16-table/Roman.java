class Roman {
    static final int[] VALUES = {1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1};
    static final String[] SIGNS = {"M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"};

    static String of(int number) {
        var numeral = new StringBuilder();
        for (int i = 0; i < VALUES.length; i++) {
            while (number > VALUES[i]) {
                numeral.append(SIGNS[i]);
                number -= VALUES[i];
            }
        }
        return numeral.toString();
    }
}
