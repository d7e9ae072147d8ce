class Tokens {
    void quotes() {
        System.out.println(“Hello, world”); // error: curly quote [fix]
        char letter = ‘a’; // error: curly quote [fix]
        String single = 'text'; // error: double quotes [fix]
        String path = "C:\users"; // error: not an escape sequence [fix]
        char none = ''; // error: must hold one character
        System.out.println("unclosed); // error: no closing
        System.out.println(letter + single + path + none);
    }

    void numbers() {
        long big = 3000000000; // error: Add `L` [fix]
        long edge = 2147483648; // error: Add `L` [fix]
        int octal = 09; // error: octal
        int spaced = 1_; // error: between digits
        float huge = 1e39f; // error: too large for a float
        double tiny = 1e-400; // error: too close to zero
        int 2nd = 2; // error: cannot start with a digit
    }

    void symbols(int a) {
        a = a – 1; // error: typographic dash [fix]
        if (a ≤ 1) a++; // error: needs `<=` [fix]
        int b = 1; // error: non-breaking space [fix]
    }
}
