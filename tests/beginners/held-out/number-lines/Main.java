import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        while (in.hasNextLine()) {
            int lineNo = 1;
            String line = in.nextLine();
            System.out.println(lineNo + ": " + line);
            lineNo++;
        }
    }
}
