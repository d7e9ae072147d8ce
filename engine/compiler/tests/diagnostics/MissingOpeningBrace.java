class MissingOpeningBrace {
    int sign(int number) {
        if (number < 0) // error: `{` is missing [fix]
            System.out.println("negative");
            return -1;
        }
        return 1;
    }
}
