import java.util.Scanner;

public class Main {
   public static void main(String[] args) {
      Scanner in = new Scanner(System.in);
      int size = in.nextInt();
      for (int r = 0; r < size; r++) {
         for (int c = 0; c < size; c++) {
            if (r + c % 2 == 0)
               System.out.print("X");
            else
               System.out.print("O");
         }
         System.out.println();
      }
   }
}
