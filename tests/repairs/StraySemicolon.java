// Repair: This `;` ends the `while`, so the code after it is not part of it. Remove the `;`.
public class StraySemicolon {
    public static void main(String[] args) {
        int i = 0;
        while (i < 3); {
            System.out.println(i);
            i++;
        }
    }
}
