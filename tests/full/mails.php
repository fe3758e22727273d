<?php
// Prints messages as PHPMailer composes them. It gives mbstring encodings other than UTF-8.

declare(strict_types=1);

require 'libphp-phpmailer/autoload.php';

$texts = [
    'UTF-8' => 'Größe 👍 заказа ΟΔΟΣ 注文 ', 'windows-1251' => 'Ваш заказ № 5 принят ', 'KOI8-R' => 'Счёт за месяц ',
    'ISO-8859-1' => 'Grüße à Zoë ', 'ISO-2022-JP' => 'ご注文の確認 ', 'Shift_JIS' => '表示の確認 ',
];
foreach ($texts as $charset => $text) {
    foreach (['8bit', 'base64', 'quoted-printable'] as $encoding) {
        foreach ([1, 4, 30] as $times) {
            $written = mb_convert_encoding(str_repeat($text, $times), $charset, 'UTF-8');
            $mail = new PHPMailer\PHPMailer\PHPMailer(true);
            [$mail->CharSet, $mail->Encoding, $mail->WordWrap, $mail->Hostname] = [$charset, $encoding, 40, 'example.org'];
            [$mail->Subject, $mail->Body] = [$written, "$written\n$written"];
            [$mail->MessageID, $mail->MessageDate] = ['<1@example.org>', 'Thu, 01 Jan 2026 00:00:00 +0000'];
            $mail->isSMTP();
            $mail->setFrom('shop@example.org', $written);
            $mail->addAddress($charset === 'UTF-8' ? 'buyer@пример.example' : 'buyer@example.org', $written);
            // This composes, and sends nothing.
            $mail->preSend();
            echo $mail->getSentMIMEMessage(), "\n";
        }
    }
}
